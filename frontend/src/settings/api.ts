import { useMutation, useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/main/App'
import type { service } from '../../wailsjs/go/models'
import { queryClient, type Mutation, type Query } from '../shared/queries'

export type Rule = service.Rule
export type SettingsPage = service.SettingsPage

export const saveSetting = go.Set
export const backUp = go.Backup
export const restoreBackup = go.Restore
export const removeRepository = go.Remove

export interface SettingEdit {
  key: string
  value: string
}

/** Queries under this key run again when a setting is saved. */
export const SETTINGS = 'settings'

export function refreshSettings(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [SETTINGS] })
}

export function useSettings(): Query<SettingsPage> {
  return useQuery({ queryKey: [SETTINGS], queryFn: go.Settings })
}

export function useSaveSetting(): Mutation<void, SettingEdit> {
  return useMutation({ mutationFn: ({ key, value }) => go.Set(key, value), onSettled: refreshSettings })
}
