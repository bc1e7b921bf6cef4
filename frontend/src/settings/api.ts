import { useMutation, useQuery } from '@tanstack/react-query'
import * as goRepositories from '../../wailsjs/go/bindings/Repositories'
import * as goSettings from '../../wailsjs/go/bindings/Settings'
import type { desktop } from '../../wailsjs/go/models'
import { queryClient, type Mutation, type Query } from '../shared/queries'
import { flushAutosaves } from '../shared/useAutosave'

export type Rule = desktop.Rule
export type SettingsPage = desktop.SettingsPage

export const saveSetting = goSettings.Set
export const writeTeamFile = goSettings.WriteTeamFile
export const backUp = goSettings.Backup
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

/** Go refuses the edit if the setting is no longer what the user has seen. */
export function useSaveSetting(seen: SettingsPage['values']): Mutation<void, SettingEdit> {
  return useMutation({
    mutationFn: ({ key, value }) => goSettings.Set(key, seen[key] ?? '', value),
    onSettled: refreshSettings,
  })
}

export function useResetSettings(onReset: () => void): Mutation {
  return useMutation({
    mutationFn: () => goSettings.ResetSettings().then(onReset),
    onSettled: () => queryClient.invalidateQueries(),
  })
}

/** Asks for a backup, and goes back to it. `onRestored` is given what to tell the user. */
export function useRestoreBackup(onRestored: (message: string) => void): Mutation {
  return useMutation({
    mutationFn: async () => {
      await flushAutosaves()
      const message = await goSettings.Restore()
      if (message) onRestored(message)
    },
    onSettled: () => queryClient.invalidateQueries(),
  })
}
