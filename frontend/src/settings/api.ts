import { useMutation, useQuery } from '@tanstack/react-query'
import * as goRepositories from '../../wailsjs/go/bindings/Repositories'
import * as goSettings from '../../wailsjs/go/bindings/Settings'
import type { desktop } from '../../wailsjs/go/models'
import { queryClient, type Mutation, type Query } from '../shared/queries'

export type Rule = desktop.Rule
export type SettingsPage = desktop.SettingsPage

export const saveSetting = goSettings.Set
export const backUp = goSettings.Backup
export const restoreBackup = goSettings.Restore
export const removeRepository = goRepositories.Remove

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
  return useQuery({ queryKey: [SETTINGS], queryFn: goSettings.Settings })
}

export function useSaveSetting(): Mutation<void, SettingEdit> {
  return useMutation({ mutationFn: ({ key, value }) => goSettings.Set(key, value), onSettled: refreshSettings })
}
