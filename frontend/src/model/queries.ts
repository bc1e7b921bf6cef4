import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import { backend, type service } from '../api'
import { SETTINGS } from '../settings/queries'

export function useModelChoice(): UseQueryResult<service.ModelChoice> {
  // Every card asks, and stepping through commits changes no setting.
  return useQuery({ queryKey: [SETTINGS, 'model'], queryFn: backend.ModelChoice, staleTime: 5000 })
}
