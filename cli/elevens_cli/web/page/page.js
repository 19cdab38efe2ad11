// Starts a page of its own. document.py joins this file to the modules that it imports.
import { Stepper } from "../app/table/stepper.js";

const story = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.getElementById("plain")?.before(new Stepper(story, { heading: "h1" }).node);
