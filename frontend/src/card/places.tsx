import { createContext, useContext, type JSX } from 'react'

/** A line of the change, or a whole file when `line` is 0. */
export interface Place {
  file: string
  line: number
  side: string
}

/** Scrolls the card's diff to a place. */
export const ShowPlace = createContext<(place: Place) => void>(() => undefined)

/** The place that was last asked for. */
export const FocusedPlace = createContext<Place | undefined>(undefined)

export function PlaceLink({ place, short = false }: { place: Place; short?: boolean }): JSX.Element | null {
  const show = useContext(ShowPlace)
  if (!place.file) return null
  const name = short ? place.file.slice(place.file.lastIndexOf('/') + 1) : place.file
  return (
    <button className="link place" title={`Show ${place.file} in the diff`} onClick={() => show({ ...place })}>
      {name}
      {place.line > 0 && `:${place.line}`}
      {place.side === 'old' && ' (removed)'}
    </button>
  )
}
