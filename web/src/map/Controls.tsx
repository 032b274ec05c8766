import { useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus, WandSparkles } from "lucide-react";
import { IconButton } from "../shared/IconButton";
import { InlineError } from "../shared/InlineError";
import classes from "./map.module.css";

interface Props {
  onZoom: () => void;
  onShowAll: () => void;
  /** Absent while no card has been moved. */
  onTidy: (() => void) | undefined;
  error: Error | null;
}

export function Controls({ onZoom, onShowAll, onTidy, error }: Props) {
  const flow = useReactFlow();
  const zoom = (way: "zoomIn" | "zoomOut") => () => {
    onZoom();
    void flow[way]();
  };
  return (
    <div className={classes.controls}>
      <div className="pp-card" role="group" aria-label="Map controls">
        <IconButton icon={Minus} label="Zoom out" onClick={zoom("zoomOut")} />
        <IconButton icon={Plus} label="Zoom in" onClick={zoom("zoomIn")} />
        <IconButton icon={Maximize} label="Show everything" onClick={onShowAll} />
        <IconButton icon={WandSparkles} label="Tidy up" unavailable={!onTidy} onClick={onTidy} />
      </div>
      <InlineError error={error} />
    </div>
  );
}
