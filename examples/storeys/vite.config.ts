import { defaultClientConditions, defineConfig } from 'vite'

// This runs the packages from this repository's source. Your own game needs no setting.
export default defineConfig({ resolve: { conditions: ['source', ...defaultClientConditions] } })
