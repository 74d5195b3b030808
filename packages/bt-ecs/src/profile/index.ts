export { formatProfile } from './format.ts'
export { type NodeProfile, type Profile, type ProfileOptions, profileTree } from './profile.ts'
