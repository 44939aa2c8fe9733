// The questions of a sheet's form, and the way between their answers and the sheet's keys.
// A question is named after its key. Where a key takes several, the others add a word, as in "over-to".

import { _ } from "./messages.js";

const ONE_TO_TEN = Array.from({ length: 10 }, (each, at) => [String(at + 1), String(at + 1)]);
const [LEAST_POINTS, MOST_POINTS] = ["-99999", "99999"];
const hasPoints = (answers) => answers.scoring !== "none";
const hasTarget = (answers) => hasPoints(answers) && answers.target !== "";
const number = (more = {}) => ({ type: "number", ...more });
const needed = number({ required: true, min: 1 });

function endings(answers) {
  const inTurns = answers.scoring !== "hands";
  return [
    ["", inTurns ? _("The game stops at once") : _("The game stops after that hand")],
    inTurns && ["round", _("The round is played out")],
    inTurns && ["others", _("The others get one more turn")],
    inTurns && ["all", _("Everyone gets one more turn")],
    inTurns && hasTarget(answers) && ["own-turn", _("You win, but only on your turn")],
    hasTarget(answers) && ["out", _("Whoever gets there is out")],
  ].filter(Boolean);
}

/** In groups. A question has `choices` or an `input`'s attributes, and is asked only `when` it has a meaning. */
export const GROUPS = [
  { title: _("Who plays?"), questions: [
    { name: "seats", label: _("Fewest players"), choices: () => ONE_TO_TEN, half: true },
    { name: "seats-most", label: _("Most players"), choices: () => ONE_TO_TEN, half: true },
    { name: "teams", label: _("Are there teams?"), choices: () => [
      ["", _("No, each plays alone")], ["pairs", _("Yes, pairs")], ["two", _("Yes, two teams")], ["together", _("All win or lose together")]] },
  ] },
  { title: _("How is it scored?"), questions: [
    { name: "scoring", label: _("When do you get points?"), choices: () => [
      ["", _("During your turn")], ["hands", _("When a hand is over")], ["none", _("There are no points")]] },
    { name: "wins", label: _("Who wins?"), when: hasPoints, choices: () => [["", _("The highest score")], ["lowest", _("The lowest score")]] },
    { name: "winner", label: _("Do the scores show who has won?"), when: hasPoints, choices: () => [["", _("Yes")], ["ask", _("No, the box asks")]] },
    { name: "start", label: _("What does everyone start with?"), when: hasPoints, input: number({ placeholder: "0" }) },
  ] },
  { title: _("How does it end?"), questions: [
    { name: "target", label: _("Is there a score to reach?"), when: hasPoints, input: number({ placeholder: _("no") }) },
    { name: "over", label: _("What if you go past it?"), when: hasTarget, choices: () => [
      ["", _("That counts too")], ["bust", _("The turn counts nothing")], ["falls", _("The score falls back")]] },
    { name: "over-to", label: _("To what score?"), when: (answers) => hasTarget(answers) && answers.over === "falls", input: number({ required: true }) },
    { name: "ending", label: _("What happens at the end?"), choices: endings, hint: _("When the score is reached, or you tell the box that the end has begun.") },
    { name: "rounds", label: _("Is there a number of rounds or hands?"), choices: () => [
      ["", _("No")], ["fixed", _("Yes, always the same")], ["ask", _("Yes, ask before the game")]] },
    { name: "rounds-count", label: _("How many?"), when: (answers) => answers.rounds === "fixed", input: needed },
    { name: "tie", label: _("What if it is a tie?"), choices: () => [
      ["", _("They share the win")], ["play on", _("Play another round")], ["broken", _("Something else decides")]] },
    { name: "tie-break", label: _("What decides?"), when: (answers) => answers.tie === "broken", input: { required: true, placeholder: _("most tickets") } },
  ] },
  { title: _("Less usual things"), folded: true, questions: [
    { name: "points", label: _("Fewest points at once"), when: hasPoints, input: number({ placeholder: _("any") }), half: true },
    { name: "points-most", label: _("Most points at once"), when: hasPoints, input: number({ placeholder: _("any") }), half: true,
      hint: _("If 0 is within these limits, entering a score also ends the turn. For a game that counts down, make the most 0.") },
    { name: "step", label: _("Do points come in steps?"), when: hasPoints, input: number({ min: 1, placeholder: "1" }) },
    { name: "floor", label: _("Is there a score that nobody falls below?"), when: hasPoints, input: number({ placeholder: _("no") }) },
    { name: "boxes", label: _("What is scored once, after play?"), when: hasPoints, input: {}, hint: _("With commas between, as in: tickets, longest route") },
    { name: "minus", label: _("Which of those are taken off?"), when: (answers) => hasPoints(answers) && answers.boxes !== "", input: {} },
    { name: "titles", label: _("What can only one player hold?"), input: {}, hint: _("Each with its points, as in: longest road 2, largest army 2") },
    { name: "counters", label: _("What else should be counted?"), input: {}, hint: _("With commas between, as in: bid, lives") },
    { name: "effects", label: _("What can a player be for some turns?"), input: {}, hint: _("With commas between, as in: asleep, in jail") },
    { name: "timer", label: _("Is there a timer?"), choices: () => [["", _("No")], ["turn", _("Yes, for each turn")], ["clock", _("Yes, a chess clock")]] },
    { name: "timer-seconds", label: _("How many seconds?"), when: (answers) => answers.timer !== "", input: needed },
    { name: "timer-added", label: _("How many more for each move?"), when: (answers) => answers.timer === "clock", input: number({ min: 0, placeholder: "0" }) },
  ] },
];
const QUESTIONS = GROUPS.flatMap((group) => group.questions);

export function answersOf(keys) {
  const [seats, mostSeats] = (keys.seats ?? "1..10").split("..");
  const [points, mostPoints] = (keys.points ?? "..").split("..");
  const [timer, seconds = "", added = ""] = (keys.timer ?? "").split(" ");
  // A key that holds either one of some words, or something that a second question asks for.
  const either = (key, words, other, second) => (!keys[key] || words.includes(keys[key]) ? {} : { [key]: other, [second]: keys[key] });
  return {
    title: "", icon: "", help: "", ...Object.fromEntries(QUESTIONS.map(({ name }) => [name, ""])), ...keys,
    seats, "seats-most": mostSeats, points, "points-most": mostPoints, timer, "timer-seconds": seconds, "timer-added": added,
    ...either("over", ["bust"], "falls", "over-to"),
    ...either("rounds", ["ask"], "fixed", "rounds-count"),
    ...either("tie", ["play on"], "broken", "tie-break"),
  };
}

/** An answer to a question that is no longer asked, or a choice that is no longer offered, counts as none. */
export function inForce(answers) {
  const holds = ({ name, when, choices }) => (when?.(answers) ?? true) && (choices?.(answers).some(([value]) => value === answers[name]) ?? true);
  return { ...answers, ...Object.fromEntries(QUESTIONS.filter((each) => !holds(each)).map(({ name }) => [name, ""])) };
}

export function keysOf(answers) {
  const now = inForce(answers);
  const keys = {
    ...now,
    seats: `${now.seats}..${now["seats-most"]}`,
    points: (now.points || now["points-most"]) && `${now.points || LEAST_POINTS}..${now["points-most"] || MOST_POINTS}`,
    over: now["over-to"] || now.over,
    rounds: now["rounds-count"] || now.rounds,
    tie: now["tie-break"] || now.tie,
    timer: [now.timer, now["timer-seconds"], now["timer-added"]].join(" "),
  };
  return Object.fromEntries(Object.entries(keys).filter(([key, value]) => !key.includes("-") && value.trim()));
}
