// A page for any bundler.
import { compareThreads } from './threads.js'

compareThreads(2000)
  .catch(String)
  .then((result) => {
    document.title = result
  })
