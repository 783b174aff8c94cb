<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-voxflame">
    <comment>Voxflame scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="voxflame"/>
    <glob pattern="*.voxflame"/>
  </mime-type>
  <mime-type type="application/x-flam3">
    <comment>Fractal flames</comment>
    <sub-class-of type="application/xml"/>
    <icon name="voxflame"/>
    <glob pattern="*.flame"/>
    <glob pattern="*.flam3"/>
  </mime-type>
  <mime-type type="image/x-nifti">
    <comment>NIfTI volume</comment>
    <icon name="voxflame"/>
    <glob pattern="*.nii"/>
    <glob pattern="*.nii.gz"/>
  </mime-type>
</mime-info>
