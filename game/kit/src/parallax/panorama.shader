// An equirectangular picture on the far plane, with its middle toward the sky's +Z.
(
    name: "SkyPanorama",
    resources: [
        (name: "panorama", kind: Texture(kind: Sampler2D, fallback: Black), binding: 0),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 clipXyw;
                layout(location = 1) in vec3 vertexRay;

                out vec3 ray;

                void main() {
                    ray = vertexRay;
                    gl_Position = clipXyw.xyzz;
                }
            "#,
            fragment_shader: r#"
                in vec3 ray;

                out vec4 FragColor;

                void main() {
                    float across = 0.5 - atan(ray.x, ray.z) / (2.0 * PI);
                    float down = atan(length(ray.xz), ray.y) / PI;
                    // Otherwise each pole would show some of the other.
                    float margin = 0.5 / float(textureSize(panorama, 0).y);
                    down = clamp(down, margin, 1.0 - margin);
                    // A smaller mip level would be chosen along the seam, and show as a line.
                    vec3 texel = textureLod(panorama, vec2(across, down), 0.0).rgb;
                    FragColor = vec4(texel * texel * (0.74 + 0.26 * texel), 1.0);
                }
            "#,
        ),
    ],
)
