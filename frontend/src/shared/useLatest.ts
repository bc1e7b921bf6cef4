import { useEffect, useRef, type RefObject } from 'react'

/** Lets a listener that is set up once see the value of the last render. */
export function useLatest<T>(value: T): RefObject<T> {
  const latest = useRef(value)
  useEffect(() => {
    latest.current = value
  })
  return latest
}
