import { broadcast } from '../platform/messaging';

/** Tells open pages to fetch the view of models again. */
export const { announce: announceChange, listen: onAnnouncement } = broadcast<void>('erstwhile-models');
