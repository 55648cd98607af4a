export const FIRST_EXAMPLE = {
  title: "Subtract a square",
  rules: "squares: n -> n-i^2",
  position: "squares 29",
};

export const EXAMPLES = [
  FIRST_EXAMPLE,
  { title: "Take 1 or 2", rules: "take: n -> n-1 | n-2", position: "take 7" },
  {
    title: "Take a divisor",
    rules: "divide: n -> n-i if i<n and n%i==0",
    position: "divide 24 10",
  },
  { title: "Paint two cells", rules: "paint: n -> i-1 & n-i-1", position: "paint 11" },
  { title: "Split unequally", rules: "uneven: n -> i & n-i if 2*i<n", position: "uneven 8" },
  {
    title: "Wythoff, with a parameter",
    rules: "w(r): x,y -> x-i,y | x,y-i | x-i,y-j if abs(i-j)<r",
    position: "w:2 4 7",
  },
  {
    title: "No two heaps equal",
    rules: "apart: {x,y,z} -> x-i,y,z if x-i!=y and x-i!=z",
    position: "apart 2 5 7",
  },
  {
    title: "At most twice the last take",
    rules: "twice: n,m -> n-i,2*i if i<=m",
    position: "twice 17 16",
  },
];

const SYNTAX = [
  ["name: n -> n-1", "A name, the position, and what a move leaves. Nothing may go below 0."],
  ["n-1 | n-2", "A choice of moves."],
  ["n-i", "i, j and k run through 1, 2, 3 and so on."],
  ["n-i if prime(i)", "A move with a condition."],
  ["n-t for t in {1,3,4}", "A move for each member of a set, or of a range such as 1..5."],
  ["i & n-i", "A move that leaves independent games."],
  ["x,y -> x-i,y", "Several heaps. In braces, {x,y}, their order is immaterial."],
  ["+ - * / % ^ xor", "With comparisons, and, or, not, abs, min, max, gcd, isqrt, popcount."],
];

export function Syntax() {
  return (
    <section>
      <h2>The language in brief</h2>
      <dl class="syntax">
        {SYNTAX.map(([form, meaning]) => (
          <div key={form}>
            <dt>
              <code>{form}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
