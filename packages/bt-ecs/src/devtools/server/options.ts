import type { Tree } from '../../compile.ts'
import type { Leaves } from '../../formats/index.ts'
import type { Inspector } from '../../inspect/index.ts'
import type { Description } from './describe.ts'

/** Settings for the side that has the system. */
export interface ServeOptions<W extends object = object> {
  /** Gives an agent a title, and facts from the game's own components. */
  describe?: (eid: number) => Description
  /**
   * The game's own inspector, since a system takes only one. By default the server opens one while the panel
   * is in sight or has breakpoints, and costs nothing otherwise.
   */
  inspector?: Inspector<W>
  /**
   * Called when an agent is picked while the system is paused, and so has no tick to show. A game that can
   * replay its last steps does that here. Breakpoints and counting are off meanwhile.
   */
  replay?: (eid: number) => void
  /** The game's trees, with those that nobody runs just now. Default: the ones that have agents. */
  trees?: () => Iterable<Tree<W>>
  /** Leaves for the editor's palette, beside those that each tree was made with. */
  leaves?: Leaves<W>
  /** A sentence for each leaf, by name. With the Vite plugin, the leaves' doc comments are the default. */
  descriptions?: Readonly<Record<string, string>>
  /** As the option of lint: the texts that a port of some name can take. The editor offers them. */
  choices?: Readonly<Record<string, readonly string[]>>
  /** Agents have been moved to an edited tree. A game that holds the old one should give newcomers the new. */
  onEdit?: (before: Tree<W>, after: Tree<W>) => void
}
