import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import { backend, queries, type service } from '../api'

/** Queries under this key are asked again when a setting is saved. */
export const SETTINGS = 'settings'

export function useSettings(): UseQueryResult<service.SettingsPage> {
  return useQuery({ queryKey: [SETTINGS], queryFn: backend.Settings })
}

export function refreshSettings(): Promise<void> {
  return queries.invalidateQueries({ queryKey: [SETTINGS] })
}
