import { mount } from '../../lib/ui/mount';
import { Welcome } from '../../lib/ui/welcome/welcome';

mount(Welcome);
