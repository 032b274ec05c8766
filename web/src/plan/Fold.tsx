import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import classes from "./plan.module.css";
import { usePrinting } from "./usePrinting";

interface Props {
  title: ReactNode;
  aside?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A part that opens on a click, and on paper. What is inside is not drawn until then. */
export function Fold({ title, aside, startsOpen = false, children }: Props) {
  const [chosen, choose] = useState<boolean>();
  const isPrinting = usePrinting();
  const isOpen = isPrinting || (chosen ?? startsOpen);
  return (
    <div className={classes.fold}>
      <button type="button" aria-expanded={isOpen} onClick={() => choose(!isOpen)}>
        <ChevronRight size={15} aria-hidden className="pp-no-print" />
        <span>{title}</span> <small>{aside}</small>
      </button>
      {isOpen && <div>{children}</div>}
    </div>
  );
}
