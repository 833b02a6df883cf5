import "./actions.js";
import "./dialog.js";
import "./focus.js"; // before fight.js, which may move the focus as it loads
import "./fight.js";
import "./follow.js";
import "./forms.js";
import "./guesses.js";
import "./indicator.js";
import "./offline.js";
import "./page.js";
import "./staleness.js";
import "./unsaved.js";
import { flush } from "./sync.js";

flush();
