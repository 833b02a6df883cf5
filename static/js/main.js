import "./actions.js";
import "./dialog.js";
import "./fight.js";
import "./focus.js";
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
