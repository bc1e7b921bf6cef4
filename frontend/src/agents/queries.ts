import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { createContext } from 'react'
import { backend, queries, type service } from '../api'

const AGENTS = 'agents'

/** Opens a run on the Agents screen, at a snippet if one is given. */
export const ShowRun = createContext<(id: string, snippetId?: string) => void>(() => undefined)

/** Hooks are other processes and send no event, so this polls. */
export function useAgentsStatus(): UseQueryResult<service.AgentsStatus> {
  return useQuery({ queryKey: [AGENTS], queryFn: backend.AgentsStatus, refetchInterval: 1000 })
}

/** Asks again whenever a transcript has been read. */
export function useRecorded<T>(key: unknown[], ask: () => Promise<T>): UseQueryResult<T> {
  const { data: status } = useAgentsStatus()
  return useQuery({ queryKey: [AGENTS, status?.stamp, ...key], queryFn: ask, placeholderData: keepPreviousData })
}

export function refreshAgents(): Promise<void> {
  return queries.invalidateQueries({ queryKey: [AGENTS] })
}
