import "./actions.js";
import "./dialog.js";
import "./follow.js";
import "./indicator.js";
import "./page.js";
import { pump } from "./sync.js";

pump();
