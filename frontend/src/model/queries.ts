import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import { backend, type service } from '../api'

/** Queries under this key are asked again when a setting is saved. */
export const SETTINGS = 'settings'

export function useModelChoice(): UseQueryResult<service.ModelChoice> {
  return useQuery({ queryKey: [SETTINGS, 'model'], queryFn: backend.ModelChoice })
}
