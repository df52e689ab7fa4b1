import { Dashboard } from '../../lib/ui/dashboard/dashboard';
import { mount } from '../../lib/ui/mount';

mount(Dashboard);
