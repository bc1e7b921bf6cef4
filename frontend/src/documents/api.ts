import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import * as goDocuments from '../../wailsjs/go/bindings/Documents'
import * as goExchange from '../../wailsjs/go/bindings/Exchange'
import type { documents, quality } from '../../wailsjs/go/models'
import type { PlotData, ReportData } from '../shared/api'
import { queryClient, type Mutation, type Query, type Result } from '../shared/queries'

export type AssessedDocuments = documents.Assessed
export type Assessment = quality.Assessment
export type DocumentBlock = quality.Block
export type DocumentCheck = quality.Check
export type Feedback = quality.Feedback

export const pickAIWGFolder = goExchange.PickAIWG
export const exportAIWG = goExchange.ExportAIWG
export const compareFeedback = goDocuments.CompareFeedback
export const recordFeedback = goDocuments.RecordFeedback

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
  return useQuery({ queryKey: [DOCUMENTS], queryFn: goDocuments.Documents, ...READ_ON_FOCUS })
}

export function useDocument(path: string, type: string): Query<Result<typeof goDocuments.Document>> {
  return useQuery({
    queryKey: [DOCUMENTS, 'page', path, type],
    queryFn: () => goDocuments.Document({ path, type, draft: '' }),
    placeholderData: keepPreviousData,
    ...READ_ON_FOCUS,
  })
}

/** Scores a document by a pattern that is not saved yet. */
export function useDocumentPreview(
  path: string,
  type: string,
  draft: string,
): Query<Result<typeof goDocuments.Document>> {
  return useQuery({
    queryKey: [DOCUMENTS, 'preview', path, draft],
    queryFn: () => goDocuments.Document({ path, type, draft }),
    enabled: draft !== '',
    placeholderData: keepPreviousData,
    ...READ_ON_FOCUS,
  })
}

export function useDocumentHistory(path: string, type: string): Query<PlotData> {
  return useQuery({
    queryKey: [DOCUMENTS, 'history', path, type],
    queryFn: () => goDocuments.DocumentHistory({ path, type, draft: '' }),
  })
}

export function useUsage(tab: string, days: number, assessedAt: number): Query<ReportData> {
  return useQuery({
    queryKey: [DOCUMENTS, 'usage', tab, days, assessedAt],
    queryFn: () => goDocuments.Usage(tab, days),
    placeholderData: keepPreviousData,
  })
}

export function useSavePattern(): Mutation<string, string> {
  return useMutation({ mutationFn: goDocuments.SavePattern, onSuccess: refreshDocuments })
}
