import "./actions.js";
import "./dialog.js";
import "./follow.js";
import "./forms.js";
import "./indicator.js";
import "./keys.js";
import "./page.js";
import "./wizard.js";
import { pump } from "./sync.js";

pump();
