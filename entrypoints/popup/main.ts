import { mount } from '../../lib/ui/mount';
import { Popup } from '../../lib/ui/popup/popup';

mount(Popup);
