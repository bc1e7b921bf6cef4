import { useEffect, useState } from 'react'

/** Follows a value once it has stayed the same for a moment, starting from `initial`. */
export function useSettled<T>(value: T, milliseconds: number, initial: T = value): T {
  const [settled, setSettled] = useState(initial)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds)
    return () => clearTimeout(timer)
  }, [value, milliseconds])
  return settled
}
