import { slug } from 'github-slugger'
import { defineConfig } from 'vitepress'
import { APPS, ENTRIES, manualGroups, PAGES, read } from '../layout.ts'

export default defineConfig({
  title: 'bt-ecs',
  description: 'Behaviour trees for large NPC crowds',
  srcDir: PAGES,
  vite: { build: { chunkSizeWarningLimit: Infinity } },
  markdown: {
    languages: [{ ...JSON.parse(read('packages/bt-ecs/bt.tmLanguage.json')), name: 'bt' }],
    // The pages are also read in the repository, so headings have the same anchors, and braces are only text.
    anchor: { slugify: slug },
    attrs: { disable: true },
    config(markdown) {
      markdown.renderer.rules.code_inline = (tokens, i) =>
        `<code v-pre>${markdown.utils.escapeHtml(tokens[i].content)}</code>`
    },
  },
  themeConfig: {
    search: { provider: 'local' },
    outline: [2, 3],
    nav: [
      { text: 'Manual', link: '/docs/first-game' },
      { text: 'API', link: '/api/' },
      { text: 'Play', items: APPS.map(({ text, path }) => ({ text, link: `/${path}/`, target: '_self' })) },
    ],
    sidebar: {
      '/api/': [
        { text: 'API reference', items: ENTRIES.map(({ name }) => ({ text: name, link: `/api/${name}` })) },
      ],
      '/': manualGroups(),
    },
  },
})
