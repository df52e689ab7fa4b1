import { mount } from '../../lib/ui/mount';
import { Dashboard } from '../../lib/ui/dashboard/dashboard';

mount(Dashboard);
