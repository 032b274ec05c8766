import { memo } from "react";
import { looksTheSame } from "../looksTheSame";
import { placeAt } from "./Block";
import type { Layout } from "./layout";
import classes from "./timeline.module.css";

// Each step's own name says when it is and whose, so screen readers are spared all of this.

export const Headings = memo(function Headings(
  layout: Pick<Layout, "top" | "side" | "sideWidth" | "sideKind">,
) {
  return (
    <>
      <div className={classes.corner} />
      <div className={classes.top} aria-hidden>
        {layout.top
          .filter((tier) => tier.some((heading) => heading.text))
          .map((tier, n) => (
            <div key={n} className={classes.tier}>
              {tier.map(({ at, size, text }) => (
                <div key={at} style={{ left: at, width: size }}>
                  <span style={{ left: layout.sideWidth }}>{text}</span>
                </div>
              ))}
            </div>
          ))}
      </div>
      <div className={classes.side} data-kind={layout.sideKind} aria-hidden>
        {layout.side.map(({ at, size, text, indent = 0 }) => (
          <div key={at} style={{ top: at, height: size, textIndent: indent * 12 }} title={text}>
            <span>{text}</span>
          </div>
        ))}
      </div>
    </>
  );
}, looksTheSame);

export const Ruling = memo(function Ruling(
  layout: Pick<Layout, "rules" | "links" | "width" | "height">,
) {
  return (
    <div aria-hidden>
      {layout.rules.map((rect, n) => (
        <div
          key={n}
          className={rect.w && rect.h ? classes.shade : classes.rule}
          style={placeAt(rect)}
        />
      ))}
      {layout.links.length > 0 && (
        <svg className={classes.links} width={layout.width} height={layout.height}>
          <path d={layout.links.join("")} />
        </svg>
      )}
    </div>
  );
}, looksTheSame);
