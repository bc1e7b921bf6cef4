import { useMutation, type UseMutationResult } from '@tanstack/react-query'
import { refreshTallies } from './useTally'

type Errand<T> = UseMutationResult<T, Error, () => Promise<T>>

/** Runs whatever work it is handed, and keeps the last outcome. `refresh` follows a failure too. */
export function useErrand<T>(refresh?: () => Promise<void>): Errand<T> {
  return useMutation({ mutationFn: (work: () => Promise<T>) => work(), onSettled: () => refresh?.() })
}

/** An errand that changes what the tallies add up. */
export function useChange(): Errand<unknown> {
  return useErrand(refreshTallies)
}
