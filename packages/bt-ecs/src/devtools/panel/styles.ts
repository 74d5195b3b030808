/** The panel's styles. They live in its shadow root; the custom properties are the way to restyle it. */
export const STYLES = `
:host { all: initial; display: block; height: 100%; color-scheme: dark; }
[hidden] { display: none !important; }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: var(--line) transparent; }
.panel {
  --back: var(--bt-background, #151a26); --text: var(--bt-text, #e8ebf2); --accent: var(--bt-accent, #ffc857);
  --dim: color-mix(in srgb, var(--text) 62%, var(--back)); --line: color-mix(in srgb, var(--text) 15%, var(--back));
  --raised: color-mix(in srgb, var(--text) 6%, var(--back));
  --running: #62b8ff; --success: #5fd6a4; --failure: #ff8a5c; --stopped: #d9a0ff; --row: 22px;
  display: flex; flex-direction: column; height: 100%; overflow: auto; background: var(--back); color: var(--text);
  font: 12.5px/1.4 var(--bt-font, system-ui, sans-serif); font-variant-numeric: tabular-nums;
}
@media (pointer: coarse) { .panel { --row: 34px; font-size: 14px; } button, select, input { min-height: 36px; } .row button { min-height: 0; } }
button, select, input { font: inherit; color: inherit; background: var(--raised); border: 1px solid var(--line);
  border-radius: 6px; padding: 4px 9px; }
button, summary { cursor: pointer; }
button:disabled { opacity: 0.4; cursor: default; }
[aria-pressed=true] { border-color: var(--accent); color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
p, h2, dl, dd, ol { margin: 0; padding: 0; }
nav { display: flex; gap: 6px; padding: 8px 12px; border-bottom: 1px solid var(--line); }
nav input { width: 7em; margin-left: auto; }
.message { padding: 32px 20px; color: var(--dim); text-align: center; }
.hit span:first-child { flex: 1; min-width: 0; overflow-wrap: anywhere; }
.hit { display: flex; gap: 8px; align-items: center; padding: 6px 12px;
  background: color-mix(in srgb, var(--accent) 18%, var(--back)); color: var(--accent); font-weight: 600; }
.breakpoints { position: sticky; bottom: 0; display: flex; flex-wrap: wrap; gap: 4px; margin-top: auto;
  padding: 6px 12px; border-top: 1px solid var(--line); background: var(--back); }
.breakpoints:empty { display: none; }
.breakpoints .lost { border-style: dashed; color: var(--dim); }
.breakpoints button, .chips button { padding: 1px 8px; border-color: #ff5d6c; border-radius: 10px; }

.agent header { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 12px; }
h2 { font-size: 15px; overflow-wrap: anywhere; }
.facts { display: flex; flex-wrap: wrap; align-content: start; gap: 0 12px; min-height: 1.4em; }
.facts div { display: flex; gap: 4px; }
.facts div:last-child { width: 100%; white-space: nowrap; }
.facts .sentence { width: 100%; height: 4.2em; overflow: auto; }
.facts .sentence dd { height: max-content; }
.facts dd { overflow: hidden; text-overflow: ellipsis; }
dt, .note, .key { color: var(--dim); }
.summary { height: calc(5.6em + 12px); overflow: auto; padding: 6px 10px; border-left: 3px solid var(--running);
  border-radius: 0 6px 6px 0; background: var(--raised); }
details { border-top: 1px solid var(--line); }
summary { padding: 7px 12px; font-weight: 600; }
.agent .outline { max-height: min(36vh, 480px); }
.key { display: flex; gap: 10px; padding: 6px 12px; font-size: 11px; }
.why { height: calc(7.55 * 19px); overflow: auto; margin-bottom: 6px; counter-reset: step; }
.why li { display: flex; align-items: center; gap: 4px; height: 19px; padding: 0 12px 0 6px; }
.why li::before { content: counter(step); counter-increment: step; flex: 0 0 20px; color: var(--dim); text-align: right; }
.name, .label { flex: 1; min-width: 3em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.why .name { flex: 0 1 auto; }
.why .ports { flex: 1 1000 auto; }
.why .note, .ports { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.why .note { flex: 0 0 auto; max-width: 60%; }
.ports { color: var(--dim); font-size: 11px; }
.row .note { white-space: nowrap; }
.values { padding: 0 12px 10px; }
.values:has(> .timers:empty:only-child)::before { content: 'No keys, and no timer is running.'; color: var(--dim); }
.values div:not(.timers) { display: flex; align-items: center; justify-content: space-between; gap: 12px; overflow-wrap: anywhere; }
.values dd { text-align: right; }
.timers dd { white-space: nowrap; }
.values button { min-width: 2em; padding: 1px 0; border: 0; background: none; text-align: right; text-decoration: underline dotted var(--dim); }
.values input, .values select { width: 11em; padding: 0 4px; }
.actions { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 0 12px 12px; }
.line, .chips { display: flex; flex-wrap: wrap; gap: 4px; }
.line:empty, .chips:empty, .payload:empty { display: none; }
.line select { flex: 1 1 8em; min-width: 0; }
.payload > * { width: 8em; }
.chips button { border-color: var(--stopped); }
.problem { color: var(--failure); overflow-wrap: anywhere; }
.mark { display: inline-block; flex: 0 0 18px; width: 18px; color: var(--colour); font-weight: 700; text-align: center; }
.running, [data-outcome=running] { --colour: var(--running); }
.success, [data-outcome=success] { --colour: var(--success); }
.failure, .threw, [data-outcome=failure], [data-outcome=threw] { --colour: var(--failure); }
.stopped, [data-outcome=stopped] { --colour: var(--stopped); }

.outline { position: relative; overflow: auto; }
.row { display: flex; align-items: center; height: var(--row); padding-right: 8px; }
.row:hover { background: var(--raised); }
.row[data-outcome=''] { color: var(--dim); }
.row[data-outcome=running] { background: color-mix(in srgb, var(--running) 15%, transparent); font-weight: 600; }
.row.lit { box-shadow: inset 0 0 0 1.5px var(--accent); color: var(--accent); }
.row button { height: 100%; padding: 0; border: 0; border-radius: 0; background: none; text-align: left; }
.row .label { padding-left: 6px; }
.label::after { content: ' ' attr(data-detail); color: var(--dim); font-size: 11px; font-weight: 400; }
.indent { --step: clamp(4px, 100px / var(--deepest), 11px); flex: 0 1 calc(var(--depth) * var(--step)); height: 100%;
  background: linear-gradient(var(--line), var(--line)) right 2px top / 1px 100% no-repeat; }
.row .fold { flex: 0 0 19px; height: 16px; border: 1px solid var(--colour, var(--line)); border-radius: 4px;
  color: var(--colour, var(--dim)); font-size: 10.5px; line-height: 1; text-align: center; white-space: nowrap; }
.row .fold[aria-expanded=false] { background: var(--line); }
.row .fold[aria-expanded=false] + .label::after { content: ' …'; }
.leaf { flex: 0 0 9px; height: 9px; margin: 0 5px; border-radius: 2px; background: var(--colour, var(--dim)); }
[data-kind=condition] .leaf, [data-kind=when] .leaf, [data-kind=received] .leaf {
  border: 2px solid var(--colour, var(--dim)); border-radius: 50%; background: none; }
.row .breakpoint { flex: 0 0 var(--row); opacity: 0; background: radial-gradient(circle, #ff5d6c 4.5px, transparent 5.5px); }
.row:hover .breakpoint, .row .breakpoint:focus-visible { opacity: 0.45; }
@media (hover: none) { .row .breakpoint { opacity: 0.18; } }
.row .breakpoint[aria-pressed=true] { opacity: 1; }
.row .breakpoint.anyones[aria-pressed=false] { opacity: 1; background: radial-gradient(circle, transparent 2px, #ff5d6c 3px 4.5px, transparent 5.5px); }

.crowd { display: flex; flex-direction: column; min-height: 0; }
.crowd header { display: flex; gap: 8px; padding: 10px 12px; }
.crowd select { flex: 1; min-width: 0; }
.headings { display: flex; padding: 0 8px 4px 12px; overflow-y: hidden; border-bottom: 1px solid var(--line);
  color: var(--dim); font-size: 11px; }
.headings, .crowd .outline { flex-shrink: 0; scrollbar-gutter: stable; }
.crowd .outline { flex-shrink: 1; }
.count { flex: 0 0 46px; margin-left: 2px; padding-right: 4px; text-align: right; }
.row .count { height: calc(100% - 3px); border-radius: 3px; font-size: 11.5px; line-height: calc(var(--row) - 3px);
  background: color-mix(in srgb, var(--colour) calc(var(--heat) * 55%), transparent); }
.inside { --colour: var(--running); } .failures { --colour: var(--failure); } .aborts { --colour: var(--stopped); }
`
