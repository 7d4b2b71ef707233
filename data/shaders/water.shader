// A planet's sea: clear from above, a mirror of the sky from low down, and always rippling.
(
    name: "Water",

    resources: [
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
        (
            // Set by the Sun script.
            name: "sun",
            kind: PropertyGroup([
                (name: "direction", kind: Vector3(value: (0.0, 1.0, 0.0))),
                (name: "seconds", kind: Float(value: 0.0)),
            ]),
            binding: 2,
        ),
    ],

    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],

    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: Zero, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 3) in vec4 upAndGloss;
                layout(location = 7) in vec4 colourAndGlow;

                out vec4 colour;

                void main() {
                    float wave = sin(dot(vertexPosition, vec3(1.9, 2.3, 1.3)) + 1.7 * sun.seconds);
                    vec3 own = vertexPosition + upAndGloss.xyz * 0.05 * wave;
                    vec3 up = normalize(mat3(fyrox_instanceData.worldMatrix) * upAndGloss.xyz);
                    vec3 place = (fyrox_instanceData.worldMatrix * vec4(own, 1.0)).xyz;
                    float grazing = 1.0 - abs(dot(normalize(fyrox_cameraData.position - place), up));
                    float day = smoothstep(-0.4, 0.3, dot(up, normalize(sun.direction)));
                    float light = mix(0.22, 0.85, day) + 0.6 * colourAndGlow.a + 0.12 * wave;
                    float opacity = 0.5 + 0.42 * grazing * grazing;
                    colour = vec4(S_SRGBToLinear(vec4(colourAndGlow.rgb, 1.0)).rgb * light, 1.0) * opacity;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(own, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec4 colour;

                out vec4 FragColor;

                void main() {
                    FragColor = colour;
                }
            "#,
        ),
    ],
)
