import { useCallback, useEffect, useRef, useState } from 'react'
import { useLatest } from './useLatest'

const PAUSE = 400

export interface Autosave<T> {
  /** Saves the value after a pause in the typing. */
  put: (value: T) => void
  /** Saves what is waiting now, and ends when all is saved or has failed. */
  flush: () => Promise<void>
  state: 'saved' | 'saving' | 'failed'
  error: unknown
}

const flushes = new Set<() => Promise<void>>()

/** Ends when every editor on show has saved, or has failed to. */
export async function flushAutosaves(): Promise<void> {
  await Promise.all([...flushes].map((flush) => flush()))
}

/** Saves values one at a time and in order. One that failed waits for the next try, and so does not get lost. */
export function useAutosave<T>(save: (value: T) => Promise<unknown>): Autosave<T> {
  const [outcome, setOutcome] = useState<Pick<Autosave<T>, 'state' | 'error'>>({ state: 'saved', error: undefined })
  const latest = useLatest(save)
  const waiting = useRef<{ value: T }>(undefined)
  const queue = useRef(Promise.resolve())
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)
  const flush = useCallback((): Promise<void> => {
    clearTimeout(timer.current)
    queue.current = queue.current.then(async () => {
      const next = waiting.current
      if (!next) return
      try {
        await latest.current(next.value)
        if (waiting.current !== next) return
        waiting.current = undefined
        setOutcome({ state: 'saved', error: undefined })
      } catch (error) {
        setOutcome({ state: 'failed', error })
      }
    })
    return queue.current
  }, [latest])
  useEffect(() => {
    const now = (): void => void flush()
    addEventListener('blur', now)
    flushes.add(flush)
    return () => {
      flushes.delete(flush)
      removeEventListener('blur', now)
      now()
    }
  }, [flush])
  const put = (value: T): void => {
    waiting.current = { value }
    setOutcome({ state: 'saving', error: undefined })
    clearTimeout(timer.current)
    timer.current = setTimeout(() => void flush(), PAUSE)
  }
  return { ...outcome, put, flush }
}
