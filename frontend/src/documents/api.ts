import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/main/App'
import type { quality, service } from '../../wailsjs/go/models'
import type { PlotData, ReportData } from '../shared/api'
import { queryClient, type Mutation, type Query, type Result } from '../shared/queries'

export type AssessedDocuments = service.Assessed
export type Assessment = quality.Assessment
export type DocumentBlock = quality.Block
export type DocumentCheck = quality.Check
export type Feedback = quality.Feedback

export const pickAIWGFolder = go.PickAIWG
export const exportAIWG = go.ExportAIWG
export const compareFeedback = go.CompareFeedback
export const recordFeedback = go.RecordFeedback

const DOCUMENTS = 'documents'

// Files are edited elsewhere, so coming back to the window reads them again.
const READ_ON_FOCUS = { refetchOnWindowFocus: true }

export function refreshDocuments(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [DOCUMENTS] })
}

export function refreshUsage(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [DOCUMENTS, 'usage'] })
}

export function useDocuments(): Query<AssessedDocuments> {
  return useQuery({ queryKey: [DOCUMENTS], queryFn: go.Documents, ...READ_ON_FOCUS })
}

export function useDocument(path: string, type: string): Query<Result<typeof go.Document>> {
  return useQuery({
    queryKey: [DOCUMENTS, 'page', path, type],
    queryFn: () => go.Document({ path, type, draft: '' }),
    placeholderData: keepPreviousData,
    ...READ_ON_FOCUS,
  })
}

/** Scores a document by a pattern that is not saved yet. */
export function useDocumentPreview(path: string, type: string, draft: string): Query<Result<typeof go.Document>> {
  return useQuery({
    queryKey: [DOCUMENTS, 'preview', path, draft],
    queryFn: () => go.Document({ path, type, draft }),
    enabled: draft !== '',
    placeholderData: keepPreviousData,
    ...READ_ON_FOCUS,
  })
}

export function useDocumentHistory(path: string, type: string): Query<PlotData> {
  return useQuery({
    queryKey: [DOCUMENTS, 'history', path, type],
    queryFn: () => go.DocumentHistory({ path, type, draft: '' }),
  })
}

export function useUsage(tab: string, days: number, assessedAt: number): Query<ReportData> {
  return useQuery({
    queryKey: [DOCUMENTS, 'usage', tab, days, assessedAt],
    queryFn: () => go.Usage(tab, days),
    placeholderData: keepPreviousData,
  })
}

export function useSavePattern(): Mutation<string, string> {
  return useMutation({ mutationFn: go.SavePattern, onSuccess: refreshDocuments })
}
