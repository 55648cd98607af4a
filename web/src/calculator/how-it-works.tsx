import { href, type Link } from "../link";

interface Lesson {
  title: string;
  text: string;
  examples: [string, Link][];
}

const LESSONS: Lesson[] = [
  {
    title: "Write the heaps in binary",
    text: "Split each heap into 1s, 2s, 4s and so on, and count each column. If every count is even, the position is balanced: any move spoils that, and the player to move loses.",
    examples: [
      ["1 3 5 7 is balanced", { position: "1 3 5 7" }],
      ["Two equal heaps", { position: "6 6" }],
    ],
  },
  {
    title: "Restore the balance",
    text: "If some count is odd, pick a heap with a 1 in the leftmost odd column and shrink it until every count is even. Do so on each turn, and the last object is yours.",
    examples: [
      ["1 3 5 has one way", { position: "1 3 5" }],
      ["3 5 7 has three", { position: "3 5 7" }],
    ],
  },
  {
    title: "When the last object loses",
    text: "Play just the same, until your move would leave nothing but single objects. Then leave an odd number of them. This is called misère play.",
    examples: [
      ["1 1 1 3, last wins", { position: "1 1 1 3" }],
      ["1 1 1 3, last loses", { position: "1 1 1 3", misere: "1" }],
    ],
  },
  {
    title: "With a take limit",
    text: "If you may take at most 3, answer each move so that the round removes 4. The losing sizes of a heap are then 4 apart, and you need only land on one.",
    examples: [
      ["Nim-21", { position: "21", limit: "3", misere: "1" }],
      ["Take 1 or 2 from 7", { position: "7", limit: "2" }],
    ],
  },
];

export function HowItWorks() {
  return (
    <section class="lessons">
      <h2>How it works</h2>
      <ol>
        {LESSONS.map(({ title, text, examples }) => (
          <li key={title}>
            <h3>{title}</h3>
            <p>{text}</p>
            <p class="chips">
              {examples.map(([words, link]) => (
                <a key={words} href={href(link)} onClick={() => scrollTo(0, 0)}>
                  {words}
                </a>
              ))}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
