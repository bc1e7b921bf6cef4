import { useMutation } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/main/App'
import type { service } from '../../wailsjs/go/models'
import { refreshAggregates, type Mutation } from '../shared/queries'

export type ExportRequest = service.ExportRequest
export type ImportResult = service.ImportResult

export const saveExport = go.Save
export const copyExport = go.Copy
export const pickImportFolder = go.PickImport

export function useImport(): Mutation<ImportResult, string> {
  return useMutation({ mutationFn: go.Import, onSettled: refreshAggregates })
}
