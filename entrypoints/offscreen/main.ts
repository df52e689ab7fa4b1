import { startHost } from '../../lib/engines/host/host';

startHost();
