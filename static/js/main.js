import "./actions.js";
import "./dialog.js";
import "./fight.js";
import "./follow.js";
import "./forms.js";
import "./guesses.js";
import "./indicator.js";
import "./keys.js";
import "./npc-picker.js";
import "./offline.js";
import "./page.js";
import "./staleness.js";
import "./unsaved.js";
import { flush } from "./sync.js";

flush();
