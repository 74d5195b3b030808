import bell from './bell.bt'

postMessage(bell.name)
