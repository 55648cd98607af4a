import { type Link, update } from "../link";
import { Switch } from "../parts/controls";
import { Family } from "./family";
import { GrowthPatterns } from "./growth";

export function Explore({ link }: { link: Link }) {
  const growing = link.pattern !== undefined;
  return (
    <>
      <div class="columns with-sidebar explore-heading">
        <div>
          <h1>Explore</h1>
          <p class="lede">See a whole family of positions at once, in any game or your own.</p>
        </div>
        <Switch
          label="Look at"
          value={growing ? "patterns" : "tables"}
          choices={[
            ["tables", "Tables of games"],
            ["patterns", "Growth patterns"],
          ]}
          onChange={(kind) => update({ pattern: kind === "patterns" ? "toothpick" : undefined })}
        />
      </div>
      {growing ? <GrowthPatterns link={link} /> : <Family link={link} />}
    </>
  );
}
