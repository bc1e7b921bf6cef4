import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { createContext, useContext } from 'react'
import { queries } from '../api'

const TALLY = 'tally'

/** Changes when a run of evaluations starts or ends. */
export const Activity = createContext({ busy: false, stamp: '' })

export function refreshTallies(): Promise<void> {
  return queries.invalidateQueries({ queryKey: [TALLY] })
}

/** Asks for something that adds up many cards. That is too much work for each new card, so it polls while they come. */
export function useTally<T>(key: unknown[], ask: () => Promise<T>, enabled = true): UseQueryResult<T> {
  const { busy, stamp } = useContext(Activity)
  return useQuery({
    queryKey: [TALLY, stamp, ...key],
    queryFn: ask,
    enabled,
    placeholderData: keepPreviousData,
    refetchInterval: busy && 2000,
  })
}
