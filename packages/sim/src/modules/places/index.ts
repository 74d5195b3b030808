export { placeLeaves } from './leaves.ts'
export {
  type AddPlaceInput,
  type PlaceInput,
  type PlaceOptions,
  type Places,
  places,
  placesOf,
} from './places.ts'
