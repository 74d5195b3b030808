import {
  AgentError,
  type AttachOptions,
  BehaviorSystem,
  type FocusPoint,
  type Key,
  type RestoreOptions,
  type SystemOptions,
  type Tree,
} from 'bt-ecs'
import { editOf } from './edits.ts'
import type { Recorder } from './recorder.ts'

/** What a crowd's behaviour system needs of the crowd. */
export interface AiHost {
  readonly recorder: Recorder
  /** Come before and after each call of `step` or `update`. */
  enter(): void
  leave(): void
  setFocus(points: readonly FocusPoint[]): void
  /** The crowd's trees, by name. */
  readonly trees: Map<string, Tree>
}

/** The behaviour system of a crowd. Whatever the game changes through it goes past the recorder. */
export class CrowdAi extends BehaviorSystem {
  readonly #host: AiHost

  constructor(world: object, options: SystemOptions, host: AiHost) {
    super(world, options)
    this.#host = host
  }

  override update(seconds: number): number {
    let steps: number
    this.#host.enter()
    try {
      steps = super.update(seconds)
    } finally {
      this.#host.leave()
    }
    this.#host.recorder.afterSteps()
    return steps
  }

  override step(): void {
    this.#host.enter()
    try {
      super.step()
    } finally {
      this.#host.leave()
    }
    this.#host.recorder.afterSteps()
  }

  override setFocus(points: readonly FocusPoint[]): void {
    this.#host.setFocus(points)
  }

  /** What `setFocus` comes to, once the crowd has taken it in. */
  setLodFocus(points: readonly FocusPoint[]): void {
    super.setFocus(points)
  }

  override reload(first: Tree | ReadonlyMap<Tree, Tree>, newTree?: Tree): void {
    const { recorder, trees } = this.#host
    const changes: ReadonlyMap<Tree, Tree> = first instanceof Map ? first : new Map([[first, newTree]])
    if (recorder.isListening) {
      recorder.edit(editOf([...changes]))
      return
    }
    const rename = () => {
      for (const [before, after] of changes)
        if (trees.get(before.name) === before) trees.set(after.name, after)
    }
    try {
      super.reload(changes)
    } catch (error) {
      // A stop hook's error is raised after the trees have been swapped.
      if (error instanceof AgentError) rename()
      throw error
    }
    rename()
  }

  override restore(bytes: Uint8Array | ArrayBuffer, options?: RestoreOptions): void {
    super.restore(bytes, options)
    if (this.#host.recorder.isListening) this.#host.recorder.stop()
  }

  override attach(eid: number, tree: Tree, options?: AttachOptions): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.attach', [eid, tree, options])
    else super.attach(eid, tree, options)
  }

  override detach(eid: number): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.detach', [eid])
    else super.detach(eid)
  }

  override wake(eid: number): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.wake', [eid])
    else super.wake(eid)
  }

  override pin(eid: number, pinned?: boolean): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.pin', [eid, pinned])
    else super.pin(eid, pinned)
  }

  override setSquad(eid: number, squad: number): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.setSquad', [eid, squad])
    else super.setSquad(eid, squad)
  }

  override set<T>(eid: number, key: Key<T> | string, value: NoInfer<T>): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.set', [eid, key, value])
    else super.set(eid, key, value)
  }

  override setShared<T>(key: Key<T>, value: NoInfer<T>, squad?: number): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.setShared', [key, value, squad])
    else super.setShared(key, value, squad)
  }

  override send(eid: number, signal: string, payload?: unknown): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.send', [eid, signal, payload])
    else super.send(eid, signal, payload)
  }

  override sendToSquad(squad: number, signal: string, payload?: unknown): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.sendToSquad', [squad, signal, payload])
    else super.sendToSquad(squad, signal, payload)
  }

  override broadcast(signal: string, payload?: unknown): void {
    if (this.#host.recorder.isListening) this.#host.recorder.call('ai.broadcast', [signal, payload])
    else super.broadcast(signal, payload)
  }
}
