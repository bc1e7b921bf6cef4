/** A ref that scrolls its element into the middle of the view. */
export const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'center' })
