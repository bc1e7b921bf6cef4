import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { backend, queries, type service } from '../api'

const AGENTS = 'agents'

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
