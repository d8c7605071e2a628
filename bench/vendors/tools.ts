export const TOOLS = ['datumaro==1.13.12', 'datasets==5.2.0', 'pillow'];
export const LOADERS = ['torch', 'timm', 'pycocotools', 'ultralytics'];
