import {
  keepPreviousData,
  notifyManager,
  QueryClient,
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query'
import { createContext, useContext } from 'react'

export type Query<T> = UseQueryResult<T>
export type Mutation<T = void, Input = void> = UseMutationResult<T, Error, Input>

/** What a Go binding returns. */
export type Result<Binding extends (...args: never[]) => unknown> = Awaited<ReturnType<Binding>>

// By default a result waits for a timer, and so for any frame that is due.
notifyManager.setScheduler(queueMicrotask)

// Calls go to Go and not to a network, so being offline must not hold them up, and a retry would fail the same way.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false, gcTime: 0 },
    mutations: { networkMode: 'always' },
  },
})

/** Queries whose key starts with this run again whenever the open repository changes. */
export const LIVE = 'live'

export function refreshLive(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [LIVE] })
}

const AGGREGATE = 'aggregate'

/** Says whether commits are being evaluated. `version` changes when such work starts or ends. */
export const BackgroundWork = createContext({ busy: false, version: '' })

export function refreshAggregates(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [AGGREGATE] })
}

/** A query that adds up many cards. Running it for each new card would cost too much, so it polls while cards arrive. */
export function useAggregate<T>(key: unknown[], queryFn: () => Promise<T>): Query<T> {
  const { busy, version } = useContext(BackgroundWork)
  return useQuery({
    queryKey: [AGGREGATE, version, ...key],
    queryFn,
    placeholderData: keepPreviousData,
    refetchInterval: busy && 2000,
  })
}

type Task<T> = Mutation<T, () => Promise<T>>

/** One pending and error state for several actions: `mutate` takes the work to do. `refresh` runs even if it fails. */
export function useTask<T>(refresh?: () => Promise<void>): Task<T> {
  return useMutation({ mutationFn: (work) => work(), onSettled: () => refresh?.() })
}

/** A task that changes scores, people or plans, after which the aggregates are refreshed. */
export function useAggregateTask(): Task<unknown> {
  return useTask(refreshAggregates)
}
