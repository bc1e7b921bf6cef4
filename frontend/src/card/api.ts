import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useContext } from 'react'
import * as go from '../../wailsjs/go/bindings/Review'
import type { card, cardview, lifecycle, repository, review } from '../../wailsjs/go/models'
import { BackgroundWork, queryClient, refreshAggregates, type Query, type Result } from '../shared/queries'

export type AuthoringRun = lifecycle.AuthoringRun
export type CardData = card.Card
export type CardView = cardview.View
export type CloseRead = card.CloseRead
export type DiffLine = cardview.DiffLine
export type DocumentChange = card.DocumentChange
export type ExaminationData = cardview.Examination
export type ExcerptLine = card.ExcerptLine
export type FileDiff = cardview.FileDiff
export type FileEntry = card.FileEntry
export type Finding = card.Finding
export type ModelRecord = card.ModelRecord
export type OutcomesData = cardview.OutcomeView
export type Pillar = cardview.Pillar
export type PillarValue = cardview.Value
export type Review = review.Page
export type ReviewTarget = repository.Target
export type RiskData = cardview.RiskView
export type RoundData = cardview.Round
export type TurnData = cardview.Turn

export const markFinding = go.MarkFinding
export const pickReport = go.PickReport
export const enterHours = go.EnterHours
export { BrowserOpenURL as openInBrowser } from '../../wailsjs/runtime/runtime'

const REVIEW = 'review'

interface ReviewRequest {
  target: ReviewTarget
  /** Differs for each step in the window, and each state of the work. It is undefined until that state is known. */
  requestId: string | undefined
  /** Shows this stored evaluation, and not the target's current one. */
  pastId: number | undefined
  /** When the user asked to evaluate it again. */
  forcedAt: number | undefined
  /** The paths of other tools' reports to take in. */
  reports: string[]
}

export function useReview(
  { target, requestId, pastId, forcedAt, reports }: ReviewRequest,
  modelRunning: boolean,
): Query<Review> {
  const { busy } = useContext(BackgroundWork)
  // The card can change when a job ends: a model may have reviewed it, or its risk and outcomes are now known.
  // A forced evaluation ignores that, because asking again would store one more.
  const jobs = forcedAt ? undefined : [modelRunning, busy]
  return useQuery({
    queryKey: [REVIEW, pastId, target, requestId, forcedAt, reports, jobs],
    queryFn: () => (pastId ? go.PastReview(pastId) : go.Review(target, forcedAt !== undefined, reports)),
    enabled: requestId !== undefined,
    placeholderData: keepPreviousData,
  })
}

/** Changes whenever work that has not landed does. A commit never changes, and has "". */
export function useStamp(target: ReviewTarget): string | undefined {
  const canChange = target.origin !== 'commit' && target.origin !== 'change'
  const { data } = useQuery({
    queryKey: ['stamp', target],
    // Work that cannot be read, as when nothing is staged, is in a state like any other. The review says why.
    queryFn: () => go.Stamp(target).catch(String),
    enabled: canChange,
    refetchInterval: 2000,
  })
  return canChange ? data : ''
}

export function useStoredReview(id: number): Query<Review> {
  return useQuery({ queryKey: [REVIEW, id], queryFn: () => go.PastReview(id), placeholderData: keepPreviousData })
}

/** Reads one stored evaluation again, and all that adds it up. */
export async function refreshReview(id: number): Promise<void> {
  await Promise.all([queryClient.invalidateQueries({ queryKey: [REVIEW, id] }), refreshAggregates()])
}

export function useFileDiff(id: number, path: string, enabled: boolean): Query<FileDiff> {
  return useQuery({ queryKey: ['diff', id, path], queryFn: () => go.FileDiff(id, path), enabled, staleTime: Infinity })
}

export function useRelatedDocs(id: number, enabled: boolean): Query<Result<typeof go.RelatedDocs>> {
  return useQuery({ queryKey: ['relatedDocs', id], queryFn: () => go.RelatedDocs(id), enabled })
}
