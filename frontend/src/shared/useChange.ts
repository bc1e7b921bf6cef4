import { useMutation, type UseMutationResult } from '@tanstack/react-query'
import { refreshTallies } from './useTally'

/** Runs something that changes stored data, and then has what is on show asked for again. */
export function useChange(): UseMutationResult<unknown, Error, () => Promise<unknown>> {
  return useMutation({ mutationFn: (work: () => Promise<unknown>) => work(), onSettled: refreshTallies })
}
