import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./style/page.css";
import "./style/board.css";

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
