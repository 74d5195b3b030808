import { loadTree, parseTree, printTree } from 'bt-ecs/formats'
import { describe, expect, test } from 'vitest'
import { agentOf, leaves, withoutPlaces, xml } from './support.ts'

// What BehaviorTree.CPP's parser, xml_parsing.cpp, does with a file.

const rootOf = (text) => parseTree(text).trees[0].root
const exported = (text) => printTree(parseTree(`dialect btcpp\n${text}`), 'xml')

describe('reading', () => {
  test('line breaks and tabs in an attribute are kept, and still count as lines', () => {
    expect(rootOf(xml('<Say text = "a\r\n\tb"/>')).args).toEqual({ text: { text: 'a\n\tb' } })
    expect(() => parseTree(xml('<Say text="😀\n😀" x/>'))).toThrow(/^tree:2:6: invalid XML/)
  })

  test('other elements in the root are ignored, unless they are misspelt', () => {
    expect(rootOf(xml('<Go/>', '<Notes><a/></Notes>')).id).toBe('Go')
    expect(() => parseTree(xml('<Go/>', '<BehaviourTree/>'))).toThrow(/did you mean "BehaviorTree"/)
  })

  test('the format may be a whole release number', () => {
    expect(rootOf(xml('<Go/>').replace('"4"', '"4.6.2"')).id).toBe('Go')
  })

  test('an attribute that begins with _ remaps nothing in version 4', () => {
    expect(rootOf(xml('<SubTree ID="S" _x="{a}" y="{a}"/>')).args).toEqual({ y: 'a' })
  })
})

describe('writing in dialect btcpp', () => {
  test('effects and the module of leaves need no node of ours', () => {
    const text = exported('leaves "./leaves.ts"\nmemorySequence\n shout!\n hurt?')
    expect(text).not.toContain('bt_')
    const { leaves, trees } = parseTree(text)
    expect([leaves, trees[0].root.children.map(({ type }) => type)]).toEqual([
      './leaves.ts',
      ['effect', 'condition'],
    ])
  })

  test('names with dashes or accents are elements and attributes', () => {
    // A ReactiveSequence refuses <Action ID>, and a port in _args would go unconnected.
    const text = xml('<ReactiveSequence><go-to max-speed="2"/><Tür_öffnen größe="1"/></ReactiveSequence>')
    const printed = printTree(parseTree(text), 'xml')
    expect(printed).toMatch(/<go-to max-speed="2"\/>\s*<Tür_öffnen größe="1"\/>/)
    expect(withoutPlaces(rootOf(printed))).toEqual(withoutPlaces(rootOf(text)))
  })

  test('vectors and endless counts have its spelling', () => {
    const text = exported('Repeat forever\n goTo place=(1, 2.5)')
    expect(text).toMatch(/<Repeat num_cycles="-1">\s*<goTo place="1;2.5"\/>/)
    expect(agentOf(loadTree(text, { leaves })).tick()).toBe('R')
  })
})
