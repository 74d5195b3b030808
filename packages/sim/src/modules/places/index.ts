export { placeLeaves } from './leaves.ts'
export { type PlaceOptions, type Places, places, placesOf } from './places.ts'
