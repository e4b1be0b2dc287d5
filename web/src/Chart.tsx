import {
  Chart as ChartJs,
  Filler,
  Legend,
  LineController,
  LineElement,
  LinearScale,
  PointElement,
  ScatterController,
  Tooltip,
} from "chart.js";
import type { ChartConfiguration } from "chart.js";
import { useContext, useEffect, useRef } from "react";
import type { JSX } from "react";
import { Dark } from "./theme";

ChartJs.register(Filler, Legend, LineController, LineElement, LinearScale, PointElement, ScatterController, Tooltip);
ChartJs.defaults.animation = false;
ChartJs.defaults.maintainAspectRatio = false;
ChartJs.defaults.font.family = "system-ui, sans-serif";

export type Plot = Omit<ChartConfiguration<"scatter">, "type">;

export function Chart({ label, height, plot }: { label: string; height: number; plot: Plot }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<ChartJs<"scatter">>(null);
  const dark = useContext(Dark);
  useEffect(() => {
    if (!canvas.current) return;
    ChartJs.defaults.color = dark ? "#b0aca5" : "#5d5850";
    ChartJs.defaults.borderColor = dark ? "#ffffff1c" : "#00000016";
    const made = new ChartJs(canvas.current, { type: "scatter", data: { datasets: [] } });
    chart.current = made;
    return () => made.destroy();
  }, [dark]);
  useEffect(() => {
    if (!chart.current) return;
    chart.current.data = plot.data;
    chart.current.options = plot.options ?? {};
    chart.current.update();
  });
  return (
    <div className="chart" style={{ height }}>
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}
