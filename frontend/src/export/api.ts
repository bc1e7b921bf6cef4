import { refreshSettings } from '../settings/api'
import { useMutation } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/bindings/Exchange'
import type { desktop, exchange } from '../../wailsjs/go/models'
import { refreshAggregates, type Mutation } from '../shared/queries'

export type ExportRequest = desktop.ExportRequest
export type ImportResult = exchange.ImportResult

export const saveExport = go.Save
export const copyExport = go.Copy
export const pickImportFolder = go.PickImport

export function useImport(): Mutation<ImportResult, string> {
  return useMutation({ mutationFn: go.Import, onSettled: refreshAggregates })
}

export function useTakeOverSettings(): Mutation<void, Record<string, string>> {
  return useMutation({ mutationFn: go.TakeOverSettings, onSettled: refreshSettings })
}
