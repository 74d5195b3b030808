export { formatProfile } from './format.ts'
export {
  type NodeProfile,
  type Profile,
  type ProfileHost,
  type ProfileOptions,
  profileTree,
} from './profile.ts'
