/** The editor's styles, beside the panel's. The picture gets the whole width, unless that is great or the height small. */
export const STYLES = `
.editor { container: editor / size; flex: 1; min-height: 260px; background: var(--back); }
.editor.full { position: fixed; inset: 0; z-index: 2147483647; }
.frame { display: grid; height: 100%;
  grid-template: 'toolbar' auto 'stage' minmax(0, 11fr) 'notices' auto 'tabs' auto 'side' minmax(0, 9fr) / minmax(0, 1fr); }
.editor h2 { font-size: 14px; }
.error { color: var(--failure); } .warning { color: var(--accent); }

.toolbar { grid-area: toolbar; display: flex; flex-wrap: wrap; gap: 6px; padding: 6px 8px; border-bottom: 1px solid var(--line); }
.toolbar > select { flex: 1 1 80px; min-width: 0; max-width: 200px; }
.right { display: flex; gap: 4px; margin-left: auto; }
.icon { min-width: 30px; padding: 4px 6px; }
.primary:enabled { border-color: var(--accent); background: var(--accent); color: var(--back); font-weight: 600; }
.segments { display: flex; }
.segments button { flex: 1 1 auto; border-radius: 0; white-space: nowrap; }
.segments [aria-pressed=true] { position: relative; }
.segments button + button { margin-left: -1px; }
.segments button:first-child { border-radius: 6px 0 0 6px; }
.segments button:last-child { border-radius: 0 6px 6px 0; }
.tabs { grid-area: tabs; border-block: 1px solid var(--line); }
.tabs.segments button { padding: 6px; border: 0; border-radius: 0; background: none; }
.tabs [aria-pressed=true] { box-shadow: inset 0 -2px var(--accent); }

.stage { grid-area: stage; position: relative; min-width: 0; background: color-mix(in srgb, #000 22%, var(--back)); }
.canvas, .text, .stage .message { position: absolute; inset: 0; }
.stage .message { background: var(--back); }
.canvas { overflow: clip; touch-action: none; user-select: none; -webkit-user-select: none; cursor: grab; }
.canvas:focus-visible { outline: 1px solid var(--line); }
.canvas[data-layout=outline] { overflow: auto; touch-action: pan-y; cursor: default; }
.world { position: relative; transform-origin: 0 0; }
.world svg { position: absolute; width: 1px; height: 1px; overflow: visible; fill: none; stroke: color-mix(in srgb, var(--text) 32%, var(--back));
  stroke-width: 1.5; stroke-linejoin: round; }
.world path + path { stroke: var(--running); stroke-width: 3; }
.modes, [data-mode=outline] .zoom, [data-mode=text] :is(.canvas, .zoom, .status select, .tabs, .side, .palette), .text { display: none; }
[data-mode=text] .text { display: flex; background: var(--back); }
.ghost { position: absolute; z-index: 2; width: max-content; max-width: 260px; padding: 3px 8px; border-radius: 6px;
  background: var(--accent); color: var(--back); font-weight: 600; pointer-events: none; }

.node { --fill: var(--raised); position: absolute; display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: center;
  align-content: center; column-gap: 5px; padding: 0 7px; border: 1px solid var(--colour, color-mix(in srgb, var(--text) 28%, var(--back)));
  border-radius: 7px; background: var(--fill); font-size: 12.5px; line-height: 1.3; cursor: pointer; }
.node:is([data-kind=condition], [data-kind=when], [data-kind=received]) { border-radius: 20px; padding: 0 10px; }
.node[data-kind=subtree] { border-style: double; border-width: 3px; }
.node .title, .node .detail { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.node .title { font-weight: 600; }
.node .detail { grid-column: 1 / -1; color: var(--dim); font-size: 11px; }
.node .detail:empty, .live:empty { display: none; }
.node .leaf { width: 9px; margin: 0; }
.sign { color: var(--colour, var(--dim)); font-weight: 700; }
.node[data-outcome=running] { --fill: color-mix(in srgb, var(--running) 22%, var(--back)); }
.node[data-heat=inside] { --colour: var(--running); }
.node[data-heat=failures] { --colour: var(--failure); }
.node[data-heat=aborts] { --colour: var(--stopped); }
.node:not([data-heat='']) { --fill: color-mix(in srgb, var(--colour) calc(var(--heat) * 40%), var(--raised)); }
.node:not([data-heat='']) .detail { color: inherit; }
.node.placeholder, .node.disabled { border-style: dashed; background: none; color: var(--dim); }
.node.disabled .title { text-decoration: line-through; }
.node[aria-selected=true] { z-index: 1; outline: 2px solid var(--accent); outline-offset: 1px; touch-action: none; }
.canvas:not(:focus) .node[aria-selected=true] { outline-color: color-mix(in srgb, var(--accent) 55%, var(--back)); }
.live, .toggle, .node::before, .node::after { position: absolute; border-radius: 9px; font-size: 10.5px; line-height: 15px; text-align: center; }
.live { top: -9px; right: 2px; padding: 0 5px; background: var(--colour, var(--stopped)); color: var(--back); font-weight: 700; white-space: nowrap; }
.toggle { bottom: -12px; left: calc(50% - 13px); width: 26px; border: 1px solid var(--line); background: var(--back); color: var(--dim); }
.toggle::after { content: ''; position: absolute; inset: -2px -6px -8px; }
[aria-expanded=false] > .toggle { border-color: var(--dim); color: var(--text); }
.node:is([data-finding=error], [data-finding=warning], [data-finding=below][aria-expanded=false])::before {
  content: '!'; top: -8px; left: -6px; width: 15px; background: var(--accent); color: var(--back); font-weight: 800; }
.node.node[data-finding=error] { border-color: var(--failure); }
.node.node[data-finding=error]::before { background: var(--failure); }
.node[data-breakpoint=set]::after { content: ''; bottom: -5px; left: -5px; width: 11px; height: 11px; background: #ff5d6c; }
.node[data-drop=inside] { box-shadow: 0 7px 0 -1px var(--accent); }
.node[data-drop=around] { box-shadow: 0 0 0 4px var(--back), 0 0 0 7px var(--accent); }
.node[data-drop=before] { box-shadow: -7px 0 0 -1px var(--accent); }
.node[data-drop=after] { box-shadow: 7px 0 0 -1px var(--accent); }

[data-layout=outline] .node.node { right: 0; display: flex; min-width: 160px; padding: 0 8px 0 4px; border: 0; border-radius: 4px 0 0 4px; outline-offset: -2px; }
[data-layout=outline] .node[data-outcome=''][data-heat=''] { background: none; }
[data-layout=outline] .title { flex: 0 1 auto; }
[data-layout=outline] .detail { flex: 1 1000 auto; }
[data-layout=outline] :is(.sign, .leaf) { flex: none; }
[data-layout=outline] .live { position: static; margin-left: auto; }
[data-layout=outline] .toggle { inset: calc(50% - 8px) auto auto -23px; width: 22px; border: 0; background: none; }
[data-layout=outline] .node.node::before { position: static; flex: none; order: 1; }
[data-layout=outline] .node.node::after { position: static; flex: none; order: -1; }
[data-layout=outline] [data-drop=inside] { box-shadow: inset 0 0 0 2px var(--accent); }
[data-layout=outline] [data-drop=before] { box-shadow: 0 -2px var(--accent); }
[data-layout=outline] [data-drop=after] { box-shadow: 0 2px var(--accent); }

.editor footer { grid-area: notices; min-width: 0; border-top: 1px solid var(--line); }
.editor .hit { padding: 4px 8px; font-weight: 400; }
.editor .hit input { width: 9em; color: var(--text); }
.status { display: flex; gap: 4px; align-items: center; padding: 3px 8px; }
.status :is(button, select) { padding-block: 2px; }
.state { flex: 1; min-width: 0; font-size: 12px; line-height: 1.15; }
@media (pointer: coarse) { .zoom.step { display: none; } }
.state:not(.error) { color: var(--dim); }
.findings { display: grid; max-height: min(20cqh, 120px); overflow: auto; }
.findings button { min-height: 0; padding: 3px 8px; border: 0; background: none; font-size: 12px; text-align: left; overflow-wrap: anywhere; }

.side, .palette { grid-area: side; min-height: 0; overflow: auto; }
.side > section, .palette, [data-tab=add] .side { display: none; }
:is([data-tab=node], [data-tab=add]) [aria-label=Node], [data-tab=keys] [aria-label=Keys], [data-tab=agent] [aria-label=Agent] { display: grid; }
[data-tab=add]:not([data-mode=text]) .palette { display: flex; }
.form, .fields { grid-template-columns: minmax(0, 1fr); gap: 7px; overflow-wrap: anywhere; }
.form { padding: 10px; }
.form :is(h2, p, div, .about, .note):empty { display: none; }
.form .values, .form .actions { padding: 0 0 8px; }
.fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(200px, 1fr)); align-items: start; column-gap: 14px; }
.fields > :not(label) { grid-column: 1 / -1; }
.about { color: var(--dim); }
.about code { font: inherit; font-weight: 600; }
.fields label { display: grid; grid-template-columns: 6.2em minmax(0, 1fr); align-items: center; column-gap: 6px; }
.fields .note { grid-column: 2; font-size: 11px; }
.control input { width: 100%; }
::placeholder { color: color-mix(in srgb, var(--text) 42%, var(--back)); }
.commands { display: grid; grid-template-columns: repeat(auto-fill, minmax(7.6em, 1fr)); gap: 4px; padding-top: 8px; border-top: 1px solid var(--line); }
.commands button { padding-inline: 2px; white-space: nowrap; }
.declared { display: grid; grid-template-columns: minmax(0, 1fr) 6.6em auto; gap: 4px; padding: 7px 0; border-bottom: 1px solid var(--line); }
.declared select { min-width: 0; padding-inline: 2px; }
.declared > :nth-child(3), .declared > :nth-child(5), .declared p { grid-column-start: 1; }
.declared > :nth-child(5), .declared p { grid-column-end: 4; }
.declared button { grid-area: 1 / 3; }

.palette { flex-direction: column; overflow: hidden; }
.palette header { display: flex; flex-wrap: wrap; gap: 6px; padding: 8px; }
.palette header > * { flex: 1 1 auto; }
.palette input { width: 8em; }
.kinds { display: grid; grid-template-columns: repeat(auto-fill, minmax(200px, 1fr)); grid-auto-rows: max-content; min-height: 0; overflow: auto; user-select: none; -webkit-user-select: none; }
.kinds h3, .kinds .note { grid-column: 1 / -1; margin: 0; padding: 8px 8px 2px; color: var(--dim); font-size: 11px; }
.kinds h3 { text-transform: uppercase; letter-spacing: 0.05em; }
.kind { display: grid; align-content: start; grid-template-columns: 24px minmax(0, 1fr); padding: 4px 8px 4px 0; cursor: grab; overflow-wrap: anywhere; }
.kind:hover, .palette:focus-within .kind[aria-selected] { background: var(--line); }
.grip { grid-row: span 3; color: var(--dim); text-align: center; touch-action: none; }
.kind .about { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; font-size: 11.5px; }
.kind .ports { color: var(--success); }
@media (pointer: coarse) { .kind { grid-template-columns: 36px minmax(0, 1fr); min-height: 40px; } .editor input { font-size: 16px; } }

@container editor (max-width: 520px) {
  .toolbar { flex-wrap: nowrap; gap: 4px; }
  .toolbar .segments { display: none; }
  .toolbar .modes { display: block; flex: none; }
  .toolbar :is(select, button) { padding-inline: 4px; }
}
@container editor (min-width: 480px) and (orientation: landscape) {
  .frame { grid-template: 'toolbar toolbar' auto 'stage tabs' auto 'stage side' minmax(0, 1fr) 'notices side' auto / minmax(0, 1fr) 240px; }
  .tabs { border-top: 0; }
  .tabs, .side, .palette { border-left: 1px solid var(--line); }
}
@container editor (min-width: 620px) and (min-height: 520px) {
  .frame { grid-template: 'toolbar toolbar' auto 'stage stage' minmax(0, 3fr) 'notices notices' auto 'palette tabs' auto
    'palette side' minmax(0, 2fr) / minmax(0, 1fr) minmax(0, 1fr); }
  .editor:not([data-mode=text]) .palette { grid-area: palette; display: flex; border-top: 1px solid var(--line); border-left: 0; }
  [data-tab=add]:not([data-mode=text]) .side { display: block; }
  .tabs { border-top: 1px solid var(--line); }
  .tabs, .side { border-left: 1px solid var(--line); }
  .tabs [value=add] { display: none; }
  [data-tab=add] .tabs [value=node] { box-shadow: inset 0 -2px var(--accent); color: var(--accent); }
}
@container editor (min-width: 1280px) and (min-height: 520px) {
  .frame { grid-template: 'toolbar toolbar toolbar' auto 'palette stage tabs' auto 'palette stage side' minmax(0, 1fr) 'palette notices side' auto
    / 240px minmax(0, 1fr) 280px; }
  .editor:not([data-mode=text]) .palette, .tabs { border-top: 0; }
  .palette { border-right: 1px solid var(--line); }
}
[data-mode=text] .frame { grid-template: 'toolbar' auto 'stage' minmax(0, 1fr) 'notices' auto / minmax(0, 1fr); }
`
