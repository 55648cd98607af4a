import type { Link } from "../link";
import { Family } from "./family";

export function Explore({ link }: { link: Link }) {
  return (
    <>
      <h1>Explore</h1>
      <p class="lede">See a whole family of positions at once, in any game, your own included.</p>
      <Family link={link} />
    </>
  );
}
